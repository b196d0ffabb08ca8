//! Shampoo: a preconditioner that whitens a matrix's gradient, by its outputs and by its inputs.
//!
//! A layer's inputs are all positive and rise together, so nearly all of its gradient lies in one
//! direction. An optimiser that scales each weight on its own learns little in the others.

use nalgebra::DMatrix;

/// A row for each output, and a column for each input.
pub(super) type Matrix = DMatrix<f32>;

/// The steps that the covariances look back over, and that the size of the gradient does.
const COVARIANCE_MEMORY: f32 = 200.0;
const SIZE_MEMORY: f32 = 20.0;
/// Steps from one inverse root to the next, once the first few are over.
const REFRESH_INTERVAL: u32 = 128;
/// Added to each eigenvalue, as a share of their mean.
const DAMPING: f32 = 3e-4;

pub(super) struct Shampoo {
    outputs: Whitener,
    inputs: Whitener,
    /// Of a whitened gradient's numbers.
    mean_square: f32,
}

impl Shampoo {
    pub fn new(outputs: usize, inputs: usize) -> Self {
        Self {
            outputs: Whitener::new(outputs),
            inputs: Whitener::new(inputs),
            mean_square: 0.0,
        }
    }

    /// Takes in the gradient of a step. Steps count from 1.
    pub fn observe(&mut self, gradient: &Matrix, step: u32) {
        let new_share = |memory: f32| memory.min(step as f32).recip();
        // Each side sees what the other has left of the gradient.
        let for_outputs = gradient * &self.inputs.inverse_root;
        let for_inputs = (&self.outputs.inverse_root * gradient).transpose();
        self.outputs.add(&for_outputs, new_share(COVARIANCE_MEMORY));
        self.inputs.add(&for_inputs, new_share(COVARIANCE_MEMORY));
        if step.is_multiple_of(REFRESH_INTERVAL) || (step >= 8 && step.is_power_of_two()) {
            self.outputs.refresh();
            self.inputs.refresh();
        }
        let square = self.whiten(gradient).norm_squared() / gradient.len() as f32;
        self.mean_square += new_share(SIZE_MEMORY) * (square - self.mean_square);
    }

    /// For a gradient like those observed, its numbers are about 1 in size.
    pub fn direction(&self, gradient: &Matrix) -> Matrix {
        self.whiten(gradient) / (self.mean_square.sqrt() + 1e-6)
    }

    fn whiten(&self, gradient: &Matrix) -> Matrix {
        &self.outputs.inverse_root * gradient * &self.inputs.inverse_root
    }

    /// All that a step changes.
    pub fn state(&mut self) -> [&mut [f32]; 5] {
        [
            self.outputs.covariance.as_mut_slice(),
            self.outputs.inverse_root.as_mut_slice(),
            self.inputs.covariance.as_mut_slice(),
            self.inputs.inverse_root.as_mut_slice(),
            std::slice::from_mut(&mut self.mean_square),
        ]
    }
}

struct Whitener {
    covariance: Matrix,
    /// Scaled so that it keeps the size of a typical vector.
    inverse_root: Matrix,
}

impl Whitener {
    fn new(length: usize) -> Self {
        Self {
            covariance: Matrix::zeros(length, length),
            inverse_root: Matrix::identity(length, length),
        }
    }

    fn add(&mut self, columns: &Matrix, new_share: f32) {
        (self.covariance).gemm(new_share, columns, &columns.transpose(), 1.0 - new_share);
    }

    fn refresh(&mut self) {
        let mean = self.covariance.diagonal().mean();
        // A layer that has had no gradient has nothing to whiten by.
        if mean < 1e-20 {
            return;
        }
        let mut eigen = (&self.covariance / mean).cast::<f64>().symmetric_eigen();
        let damped = |value: f64| value.max(0.0) + f64::from(DAMPING);
        let kept = eigen.eigenvalues.map(|value| value / damped(value)).mean();
        (eigen.eigenvalues).apply(|value| *value = (damped(*value) * kept).sqrt().recip());
        self.inverse_root = eigen.recompose().cast();
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::engine::Random;

    #[test]
    fn a_faint_direction_gets_as_long_a_step_as_a_loud_one() {
        let random = &mut Random::seed_from_u64(1);
        let together = Matrix::from_row_slice(1, 2, &[10.0, 10.0]);
        let apart = Matrix::from_row_slice(1, 2, &[1.0, -1.0]);
        let mut shampoo = Shampoo::new(1, 2);
        for step in 1..=1024 {
            let mut sign = || if random.random() { 1.0 } else { -1.0 };
            shampoo.observe(&(&together * sign() + &apart * sign()), step);
        }
        for gradient in [together, apart] {
            let length = shampoo.direction(&gradient).norm();
            assert!((length - 1.0).abs() < 0.1, "{length}");
        }
    }

    #[test]
    fn no_gradient_is_no_step() {
        let (mut shampoo, zero) = (Shampoo::new(3, 2), Matrix::zeros(3, 2));
        (1..=200).for_each(|step| shampoo.observe(&zero, step));
        assert_eq!(shampoo.direction(&zero), zero);
    }
}
