package dev.ergode.diagnostics;

/**
 * Something wrong with a run, in plain words.
 *
 * @param verdict the best that a run with this problem can get
 * @param advice what to try
 */
public record Finding(Verdict verdict, String problem, String advice) {}
