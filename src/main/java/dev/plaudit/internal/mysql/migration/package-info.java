/** Creates and upgrades the tables, over JDBC. */
@NullMarked
package dev.plaudit.internal.mysql.migration;

import org.jspecify.annotations.NullMarked;
