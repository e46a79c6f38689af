/** {@code plaudit check}: tries the configured stores and keys, and changes no data. */
@NullMarked
package dev.plaudit.internal.tools.check;

import org.jspecify.annotations.NullMarked;
