//! Double-double arithmetic, without the fused multiply-add that wasm lacks.

/// The sum of a rounded value and what the rounding lost: about 104 bits.
#[derive(Clone, Copy)]
pub(crate) struct Wide(pub f64, pub f64);

impl Wide {
    pub const fn of(value: f64) -> Self {
        Self(value, 0.0)
    }

    pub const fn negated(self) -> Self {
        Self(-self.0, -self.1)
    }

    pub const fn abs(self) -> Self {
        if self.0 < 0.0 { self.negated() } else { self }
    }

    pub const fn sum(left: f64, right: f64) -> Self {
        let sum = left + right;
        let share = sum - left;
        Self(sum, (left - (sum - share)) + (right - share))
    }

    pub const fn product(left: f64, right: f64) -> Self {
        let (product, (a, b), (c, d)) = (left * right, halves(left), halves(right));
        Self(product, (a * c - product) + a * d + b * c + b * d)
    }

    pub const fn plus(self, other: Self) -> Self {
        let Self(sum, lost) = Self::sum(self.0, other.0);
        Self::rounded(sum, lost + (self.1 + other.1))
    }

    pub const fn times(self, other: Self) -> Self {
        let Self(product, lost) = Self::product(self.0, other.0);
        Self::rounded(product, lost + (self.0 * other.1 + self.1 * other.0))
    }

    pub const fn over(self, other: Self) -> Self {
        let quotient = self.0 / other.0;
        let Self(product, lost) = Self::product(quotient, other.0);
        Self::rounded(quotient, (self.0 - product - lost + (self.1 - quotient * other.1)) / other.0)
    }

    pub fn sqrt(self) -> Self {
        let root = self.0.sqrt();
        if root == 0.0 {
            return Self::of(root);
        }
        let Self(square, lost) = Self::product(root, root);
        Self::rounded(root, (self.0 - square - lost + self.1) / (2.0 * root))
    }

    pub const fn rounded(large: f64, small: f64) -> Self {
        let sum = large + small;
        Self(sum, small - (sum - large))
    }
}

/// Two parts of 26 bits, whose products are exact.
pub(crate) const fn halves(value: f64) -> (f64, f64) {
    let scaled = value * 134_217_729.0;
    let high = scaled - (scaled - value);
    (high, value - high)
}
