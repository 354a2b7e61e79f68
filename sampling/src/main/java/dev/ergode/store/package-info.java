/** The run folder: its lock, its manifest and its checkpoint. */
@NullMarked
package dev.ergode.store;

import org.jspecify.annotations.NullMarked;
