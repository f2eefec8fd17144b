mod catalogue;
mod placing;
