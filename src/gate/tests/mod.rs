mod fuzz;
mod outside;
mod rules;
