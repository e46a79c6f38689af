package dev.plaudit.internal.tools.client;

/** Something that an import asks of the service. */
public interface ImportOp {
    String toJson();
}
