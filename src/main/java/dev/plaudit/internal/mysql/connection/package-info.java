/** Connection pools, transactions, statement building and migrations. */
@NullMarked
package dev.plaudit.internal.mysql.connection;

import org.jspecify.annotations.NullMarked;
