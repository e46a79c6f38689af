/** The like verticle, which answers every action. {@code LikeHandlers} names the class that handles each. */
@NullMarked
package dev.plaudit.internal.like;

import org.jspecify.annotations.NullMarked;
