mod files;
mod names;
