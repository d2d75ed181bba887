//! The C expression in `n` that picks a plural form, such as `n==1 ? 0 : 1`.

use crate::catalog::limits::MAX_DEPTH;
use crate::message::scan::split_run;

/// Twice the longest real rule. It bounds the work, and the depth of the tree.
const MAX_BYTES: usize = 1000;

type Operation = fn(u64, u64) -> u64;

struct Operator {
    sign: &'static str,
    /// A higher one binds more tightly.
    precedence: u8,
    apply: Operation,
}

/// `<=` must be tried before `<`, and `>=` before `>`.
static OPERATORS: [Operator; 13] = [
    Operator { sign: "||", precedence: 1, apply: |a, b| (a != 0 || b != 0).into() },
    Operator { sign: "&&", precedence: 2, apply: |a, b| (a != 0 && b != 0).into() },
    Operator { sign: "==", precedence: 3, apply: |a, b| (a == b).into() },
    Operator { sign: "!=", precedence: 3, apply: |a, b| (a != b).into() },
    Operator { sign: "<=", precedence: 4, apply: |a, b| (a <= b).into() },
    Operator { sign: ">=", precedence: 4, apply: |a, b| (a >= b).into() },
    Operator { sign: "<", precedence: 4, apply: |a, b| (a < b).into() },
    Operator { sign: ">", precedence: 4, apply: |a, b| (a > b).into() },
    Operator { sign: "+", precedence: 5, apply: u64::wrapping_add },
    Operator { sign: "-", precedence: 5, apply: u64::wrapping_sub },
    Operator { sign: "*", precedence: 6, apply: u64::wrapping_mul },
    Operator { sign: "/", precedence: 6, apply: |a, b| a.checked_div(b).unwrap_or(u64::MAX) },
    Operator { sign: "%", precedence: 6, apply: |a, b| a.checked_rem(b).unwrap_or(u64::MAX) },
];

/// A parsed expression.
pub enum PluralExpression {
    /// `n`.
    Count,
    Number(u64),
    Not(Box<Self>),
    Binary {
        apply: Operation,
        left: Box<Self>,
        right: Box<Self>,
    },
    Conditional {
        condition: Box<Self>,
        then: Box<Self>,
        otherwise: Box<Self>,
    },
}

impl PluralExpression {
    /// `None` if `text` is no such expression.
    pub fn parse(text: &str) -> Option<Self> {
        if text.len() > MAX_BYTES {
            return None;
        }
        let mut parser = Parser { rest: text };
        let expression = parser.conditional(0)?;
        parser.rest.trim().is_empty().then_some(expression)
    }

    /// Its value for the count `n`.
    pub fn evaluate(&self, n: u64) -> u64 {
        match self {
            Self::Count => n,
            Self::Number(number) => *number,
            Self::Not(operand) => (operand.evaluate(n) == 0).into(),
            Self::Binary { apply, left, right } => apply(left.evaluate(n), right.evaluate(n)),
            Self::Conditional { condition, then, otherwise } => {
                if condition.evaluate(n) != 0 {
                    then.evaluate(n)
                } else {
                    otherwise.evaluate(n)
                }
            }
        }
    }
}

struct Parser<'a> {
    rest: &'a str,
}

impl Parser<'_> {
    fn take(&mut self, sign: &str) -> bool {
        let Some(rest) = self.rest.trim_start().strip_prefix(sign) else { return false };
        self.rest = rest;
        true
    }

    fn conditional(&mut self, depth: usize) -> Option<PluralExpression> {
        let condition = self.binary(0, depth)?;
        if !self.take("?") {
            return Some(condition);
        }
        let then = Box::new(self.conditional(depth + 1)?);
        if !self.take(":") {
            return None;
        }
        let otherwise = Box::new(self.conditional(depth + 1)?);
        Some(PluralExpression::Conditional { condition: Box::new(condition), then, otherwise })
    }

    /// Reads operands that are joined by operators of a precedence `above` the given one.
    fn binary(&mut self, above: u8, depth: usize) -> Option<PluralExpression> {
        let mut left = self.operand(depth)?;
        while let Some(operator) = self.operator(above) {
            let right = Box::new(self.binary(operator.precedence, depth + 1)?);
            left = PluralExpression::Binary { apply: operator.apply, left: Box::new(left), right };
        }
        Some(left)
    }

    fn operator(&mut self, above: u8) -> Option<&'static Operator> {
        OPERATORS.iter().find(|operator| operator.precedence > above && self.take(operator.sign))
    }

    fn operand(&mut self, depth: usize) -> Option<PluralExpression> {
        if depth > MAX_DEPTH {
            None
        } else if self.take("n") {
            Some(PluralExpression::Count)
        } else if self.take("!") {
            Some(PluralExpression::Not(Box::new(self.operand(depth + 1)?)))
        } else if self.take("(") {
            let inner = self.conditional(depth + 1)?;
            self.take(")").then_some(inner)
        } else {
            let (digits, rest) = split_run(self.rest.trim_start(), |c| c.is_ascii_digit());
            self.rest = rest;
            digits.parse().ok().map(PluralExpression::Number)
        }
    }
}
