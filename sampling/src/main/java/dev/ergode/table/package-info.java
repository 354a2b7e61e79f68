/** Tables, read as people save them. */
@NullMarked
package dev.ergode.table;

import org.jspecify.annotations.NullMarked;
