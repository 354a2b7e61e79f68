/** Ask and tell, and the loop that drives an objective with them. */
@NullMarked
package dev.ergode.study;

import org.jspecify.annotations.NullMarked;
