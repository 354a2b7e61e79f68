package dev.ergode.sampling;

import java.time.Duration;

/**
 * How far a run has got.
 *
 * @param done transitions over all chains, warm-up included
 * @param total the same at the end or, when sampling until an effective sample size, at its next check
 * @param warmingUp whether any chain is still in warm-up
 * @param ess an effective sample size that the last check found too low, or NaN
 * @param elapsed since this call to sample or resume
 */
public record Progress(long done, long total, boolean warmingUp, double ess, Duration elapsed) {}
