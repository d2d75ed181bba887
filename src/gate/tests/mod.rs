mod fuzz;
mod rules;
