/** Stan's text: sources, tokens, and the tree that the parser makes of them. */
@NullMarked
package dev.ergode.stan.syntax;

import org.jspecify.annotations.NullMarked;
