package dev.ergode.model;

/** A position with the potential's value and gradient there. A reusable buffer that one chain owns. */
public final class Point {
    public final double[] position;
    public final double[] gradient;
    public double value;

    public Point(int dimension) {
        position = new double[dimension];
        gradient = new double[dimension];
    }

    public int dimension() {
        return position.length;
    }

    public void copyFrom(Point other) {
        System.arraycopy(other.position, 0, position, 0, position.length);
        System.arraycopy(other.gradient, 0, gradient, 0, gradient.length);
        value = other.value;
    }

    public void swapWith(Point other) {
        Point kept = new Point(dimension());
        kept.copyFrom(this);
        copyFrom(other);
        other.copyFrom(kept);
    }

    /** Divides the value and the gradient, as a temperature does. */
    public void divide(double divisor) {
        for (int i = 0; divisor != 1 && i < gradient.length; i++) {
            gradient[i] /= divisor;
        }
        value /= divisor;
    }

    public boolean isFinite() {
        for (double slope : gradient) {
            if (!Double.isFinite(slope)) {
                return false;
            }
        }
        return Double.isFinite(value);
    }
}
