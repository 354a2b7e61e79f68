/** JMH benchmarks of the kernels. */
@NullMarked
package dev.ergode.benchmarks;

import org.jspecify.annotations.NullMarked;
