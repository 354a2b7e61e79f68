package dev.ergode.study;

import dev.ergode.space.Point;

/** A result from elsewhere. It is a failure unless its value is finite. */
public record Observation(Point point, double value) {}
