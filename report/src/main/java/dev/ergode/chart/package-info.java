/** Charts as SVG. */
@NullMarked
package dev.ergode.chart;

import org.jspecify.annotations.NullMarked;
