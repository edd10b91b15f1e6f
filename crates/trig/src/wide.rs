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

    pub const fn plus(self, other: Self) -> Self {
        let sum = self.0 + other.0;
        let share = sum - self.0;
        Self::rounded(sum, (self.0 - (sum - share)) + (other.0 - share) + (self.1 + other.1))
    }

    pub const fn times(self, other: Self) -> Self {
        let (product, (a, b), (c, d)) = (self.0 * other.0, halves(self.0), halves(other.0));
        let lost = (a * c - product) + a * d + b * c + b * d;
        Self::rounded(product, lost + (self.0 * other.1 + self.1 * other.0))
    }

    pub const fn over(self, other: Self) -> Self {
        let quotient = self.0 / other.0;
        Self::rounded(quotient, self.plus(other.times(Self::of(-quotient))).0 / other.0)
    }

    pub fn sqrt(self) -> Self {
        let root = Self::of(self.0.sqrt());
        if root.0 == 0.0 {
            return root;
        }
        Self::rounded(root.0, self.plus(root.times(root.negated())).0 / (2.0 * root.0))
    }

    pub const fn rounded(large: f64, small: f64) -> Self {
        let sum = large + small;
        Self(sum, small - (sum - large))
    }
}

/// Two parts of 26 bits, whose products are exact.
const fn halves(value: f64) -> (f64, f64) {
    let scaled = value * 134_217_729.0;
    let high = scaled - (scaled - value);
    (high, value - high)
}
