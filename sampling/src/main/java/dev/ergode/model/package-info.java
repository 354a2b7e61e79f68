/** The function to sample from, the errors that users see, and the wording of messages. */
@NullMarked
package dev.ergode.model;

import org.jspecify.annotations.NullMarked;
