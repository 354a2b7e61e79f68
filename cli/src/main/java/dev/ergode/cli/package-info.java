/** The command line: options in, text out. */
@NullMarked
package dev.ergode.cli;

import org.jspecify.annotations.NullMarked;
