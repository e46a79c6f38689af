/** What spans all the tables: writing a stretch of the journals, and reading an export. */
@NullMarked
package dev.plaudit.internal.mysql.bulk;

import org.jspecify.annotations.NullMarked;
