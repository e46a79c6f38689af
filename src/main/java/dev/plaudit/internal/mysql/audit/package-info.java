/** Recounts the like rows and compares the other tables with them. */
@NullMarked
package dev.plaudit.internal.mysql.audit;

import org.jspecify.annotations.NullMarked;
