/** Quick stand-ins for sampling: the mode, Laplace's normal about it, and Pathfinder. */
@NullMarked
package dev.ergode.approximation;

import org.jspecify.annotations.NullMarked;
