/** The sliced iterative normalizing flow. */
@NullMarked
package dev.ergode.flow;

import org.jspecify.annotations.NullMarked;
