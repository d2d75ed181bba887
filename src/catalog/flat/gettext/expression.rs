//! The C expression in `n` that picks a plural form.

use crate::catalog::MAX_DEPTH;

/// Twice the longest real rule. It bounds the work, and the depth of the tree.
const MAX_BYTES: usize = 1000;

type Operation = fn(u64, u64) -> u64;

/// Sign, precedence and meaning. A sign comes before any that it starts with.
const OPERATORS: [(&str, u8, Operation); 13] = [
    ("||", 1, |a, b| (a != 0 || b != 0).into()),
    ("&&", 2, |a, b| (a != 0 && b != 0).into()),
    ("==", 3, |a, b| (a == b).into()),
    ("!=", 3, |a, b| (a != b).into()),
    ("<=", 4, |a, b| (a <= b).into()),
    (">=", 4, |a, b| (a >= b).into()),
    ("<", 4, |a, b| (a < b).into()),
    (">", 4, |a, b| (a > b).into()),
    ("+", 5, u64::wrapping_add),
    ("-", 5, u64::wrapping_sub),
    ("*", 6, u64::wrapping_mul),
    ("/", 6, |a, b| a.checked_div(b).unwrap_or(u64::MAX)),
    ("%", 6, |a, b| a.checked_rem(b).unwrap_or(u64::MAX)),
];

pub enum Expression {
    Count,
    Number(u64),
    Not(Box<Self>),
    Binary(Operation, Box<[Self; 2]>),
    Choice(Box<[Self; 3]>),
}

impl Expression {
    pub fn parse(text: &str) -> Option<Self> {
        let mut parser = Parser(Some(text).filter(|text| text.len() <= MAX_BYTES)?);
        parser.choice(0).filter(|_| parser.0.trim().is_empty())
    }

    pub fn at(&self, n: u64) -> u64 {
        match self {
            Self::Count => n,
            Self::Number(number) => *number,
            Self::Not(operand) => (operand.at(n) == 0).into(),
            Self::Binary(operation, sides) => operation(sides[0].at(n), sides[1].at(n)),
            Self::Choice(parts) => parts[if parts[0].at(n) != 0 { 1 } else { 2 }].at(n),
        }
    }
}

struct Parser<'a>(&'a str);

impl Parser<'_> {
    fn take(&mut self, sign: &str) -> bool {
        self.0.trim_start().strip_prefix(sign).map(|rest| self.0 = rest).is_some()
    }

    fn choice(&mut self, depth: usize) -> Option<Expression> {
        let condition = self.binary(0, depth)?;
        if !self.take("?") {
            return Some(condition);
        }
        let then = self.choice(depth + 1).filter(|_| self.take(":"))?;
        Some(Expression::Choice(Box::new([condition, then, self.choice(depth + 1)?])))
    }

    fn binary(&mut self, above: u8, depth: usize) -> Option<Expression> {
        let mut left = self.operand(depth)?;
        while let Some(&(_, precedence, operation)) =
            OPERATORS.iter().find(|(sign, precedence, _)| *precedence > above && self.take(sign))
        {
            left = Expression::Binary(
                operation,
                Box::new([left, self.binary(precedence, depth + 1)?]),
            );
        }
        Some(left)
    }

    fn operand(&mut self, depth: usize) -> Option<Expression> {
        if depth > MAX_DEPTH {
            None
        } else if self.take("n") {
            Some(Expression::Count)
        } else if self.take("!") {
            Some(Expression::Not(Box::new(self.operand(depth + 1)?)))
        } else if self.take("(") {
            self.choice(depth + 1).filter(|_| self.take(")"))
        } else {
            let number = self.0.trim_start();
            self.0 = number.trim_start_matches(|char: char| char.is_ascii_digit());
            number[..number.len() - self.0.len()].parse().ok().map(Expression::Number)
        }
    }
}
