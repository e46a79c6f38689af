/** Values that requests and both stores share, and that no user of the Java API sees. */
@NullMarked
package dev.plaudit.internal.value;

import org.jspecify.annotations.NullMarked;
