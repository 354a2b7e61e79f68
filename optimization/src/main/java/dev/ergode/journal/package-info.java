/** Optuna's append-only journal file. */
@NullMarked
package dev.ergode.journal;

import org.jspecify.annotations.NullMarked;
