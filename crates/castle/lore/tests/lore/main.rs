mod arms;
mod castles;
mod edits;
mod household;
mod prose;
mod repeats;
mod saved;
mod secrets;
