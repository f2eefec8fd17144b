mod castles;
mod edits;
mod household;
mod prose;
mod saved;
mod secrets;
