/** Published experiments, run again. */
@NullMarked
package dev.ergode.lab;

import org.jspecify.annotations.NullMarked;
