mod fuzz;
mod outside;
mod pipeline;
mod rules;
