package dev.ergode.study;

import java.time.Duration;
import java.util.Optional;

/**
 * How far a run has got.
 *
 * @param done the evaluations finished, also by earlier runs and other processes
 * @param elapsed in this run
 */
public record Progress(int done, int budget, Optional<Trial> best, Duration elapsed) {}
