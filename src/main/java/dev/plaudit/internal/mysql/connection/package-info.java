/** Connection pools, transactions and statement building. */
@NullMarked
package dev.plaudit.internal.mysql.connection;

import org.jspecify.annotations.NullMarked;
