/** What may be searched: parameters, constraints, points, and their place in the unit cube. */
@NullMarked
package dev.ergode.space;

import org.jspecify.annotations.NullMarked;
