package dev.ergode.regression;

/**
 * What a regression predicts for one row, with central intervals.
 *
 * @param mean the expected response: a probability, a measurement or a count
 * @param lower with {@code upper}, the credible interval for that expectation
 * @param newLower with {@code newUpper}, the interval for a new observation, which includes its noise
 */
public record Prediction(double mean, double lower, double upper, double newLower, double newUpper) {}
