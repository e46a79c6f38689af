/** The tables that have a row for a resource and a user. */
@NullMarked
package dev.plaudit.internal.mysql.likes;

import org.jspecify.annotations.NullMarked;
