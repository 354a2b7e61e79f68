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

    public boolean isFinite() {
        for (double slope : gradient) {
            if (!Double.isFinite(slope)) {
                return false;
            }
        }
        return Double.isFinite(value);
    }
}
