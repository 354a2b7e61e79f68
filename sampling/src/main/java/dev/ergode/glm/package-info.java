/** The fused likelihood and gradient of generalised linear models. */
@NullMarked
package dev.ergode.glm;

import org.jspecify.annotations.NullMarked;
