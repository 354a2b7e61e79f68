/** Stan programs: {@link dev.ergode.stan.StanModel} compiles one, and with its data gives a potential for any sampler. */
@NullMarked
package dev.ergode.stan;

import org.jspecify.annotations.NullMarked;
