/** The sampler that users call, and the runner that drives its chains. */
@NullMarked
package dev.ergode.sampling;

import org.jspecify.annotations.NullMarked;
