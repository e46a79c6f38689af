package dev.plaudit.internal.tools.importer.destination;

import dev.plaudit.internal.tools.client.BatchOp;
import dev.plaudit.internal.tools.client.ImportOp;
import dev.plaudit.internal.tools.client.ServiceClient;
import dev.plaudit.internal.tools.importer.report.ImportReport;
import dev.plaudit.internal.tools.importer.sort.ExternalSorter;
import dev.plaudit.internal.tools.importer.upload.BatchUploader;
import dev.plaudit.internal.tools.importer.upload.EncodedOp;
import dev.plaudit.internal.tools.importer.upload.ModerationItem;
import dev.plaudit.internal.tools.importer.upload.ModerationUploader;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Problem;
import dev.plaudit.model.Resource;
import java.util.HexFormat;

/**
 * Collects the ops, and at the end sends them resource by resource, each phase's in the order of their rows. The
 * service then loads each resource once, and MySQL fills its tables in key order.
 */
public final class UploadTarget implements ImportTarget {
    // A resource's phases. Its scope must hide the first like, and a lock or the trash would refuse the last.
    private static final char ATTRIBUTES = '1';
    private static final char LIKES = '2';
    private static final char LOCK_AND_TRASH = '3';
    private static final char REPLAYED = '4';
    private static final char LAST = '5';

    /** Starts a sorted value that is an {@link ErasedUnlike}. No packed op starts so. */
    private static final String ERASED_UNLIKE = "E";

    private final ExternalSorter byResource = new ExternalSorter();
    private final ModerationUploader moderation;
    private final ServiceClient service;
    private final ImportReport report;
    private long collected;

    public UploadTarget(ServiceClient service, ImportReport report) {
        this.moderation = new ModerationUploader(service);
        this.service = service;
        this.report = report;
    }

    @Override
    public void add(String location, ImportOp op) {
        if (op instanceof BatchOp.SetOp set) {
            set.only(value -> !Boolean.TRUE.equals(value)).ifPresent(first -> collect(ATTRIBUTES, location, first));
            set.only(Boolean.class::isInstance).ifPresent(last -> collect(LOCK_AND_TRASH, location, last));
        } else if (op instanceof ModerationItem item) {
            moderation.add(item);
        } else if (op instanceof ErasedUnlike unlike) {
            byResource.add(
                    unlike.resource().name() + '\t' + REPLAYED, ERASED_UNLIKE + unlike.likedAt() + '\t' + location);
        } else {
            collect(LIKES, location, (BatchOp) op);
        }
    }

    @Override
    public void addReplayed(String location, BatchOp op) {
        collect(REPLAYED, location, op);
    }

    @Override
    public void addLast(String location, BatchOp op) {
        collect(LAST, location, op);
    }

    @Override
    public void finish() {
        try (BatchUploader uploader = new BatchUploader(service, report, collected)) {
            byResource.drain((key, value) -> {
                String resource = key.split("\t", 2)[0];
                if (value.startsWith(ERASED_UNLIKE)) {
                    String[] parts = value.substring(ERASED_UNLIKE.length()).split("\t", 2);
                    send(uploader, parts[1], new ErasedUnlike(Resource.named(resource), Moment.parse(parts[0])));
                } else {
                    uploader.add(EncodedOp.unpack(resource, value));
                }
            });
            uploader.flush();
        }
        moderation.send();
    }

    /** A user's later reaction would supersede an earlier one that they also have, so those go in the order of their times. */
    private void collect(char phase, String location, BatchOp op) {
        EncodedOp encoded = EncodedOp.of(location, op, phase == REPLAYED);
        String order = op instanceof BatchOp.UserOp timed
                        && timed.at() != null
                        && service.type(timed.type()).severalReactions()
                ? HexFormat.of().toHexDigits(timed.stamp())
                : "";
        byResource.add(encoded.resource() + '\t' + phase + order, encoded.pack());
        collected++;
    }

    private void send(BatchUploader uploader, String location, ErasedUnlike unlike) {
        uploader.flush();
        try {
            unlike.resolve(service).ifPresent(op -> uploader.add(EncodedOp.of(location, op, false)));
        } catch (Problem ambiguous) {
            report.reject(location, ambiguous.detail());
        }
    }

    @Override
    public void close() {
        try (moderation) {
            byResource.close();
        }
    }
}
