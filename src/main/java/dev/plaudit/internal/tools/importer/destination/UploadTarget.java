package dev.plaudit.internal.tools.importer.destination;

import dev.plaudit.internal.tools.client.BatchOp;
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
 * Collects the ops, and at the end sends them resource by resource, each resource's in the order of their rows. The
 * service then loads each resource once, and MySQL fills its tables in key order.
 */
public final class UploadTarget implements ImportTarget, BatchUploader.UploadListener {
    /** Starts a sorted value that is an {@link ErasedUnlike}. No packed op starts so. */
    private static final String ERASED_UNLIKE = "E";

    private final ExternalSorter byResource = new ExternalSorter();
    private final ModerationUploader moderation;
    private final ServiceClient service;
    private final ImportReport report;
    private long collected;
    private long answered;

    public UploadTarget(ServiceClient service, ImportReport report) {
        this.moderation = new ModerationUploader(service);
        this.service = service;
        this.report = report;
    }

    @Override
    public void add(String location, BatchOp op) {
        collect(op, EncodedOp.of(location, op, false));
    }

    @Override
    public void addReplayed(String location, BatchOp op) {
        collect(op, EncodedOp.of(location, op, true));
    }

    @Override
    public void add(String location, ModerationItem item) {
        moderation.add(item);
    }

    @Override
    public void add(String location, ErasedUnlike unlike) {
        byResource.add(unlike.resource().name(), ERASED_UNLIKE + unlike.likedAt() + '\t' + location);
    }

    @Override
    public void finish() {
        try (BatchUploader uploader = new BatchUploader(service, this)) {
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
    private void collect(BatchOp op, EncodedOp encoded) {
        String order = op instanceof BatchOp.UserOp timed
                        && timed.at() != null
                        && service.type(timed.type()).severalReactions()
                ? "\t" + HexFormat.of().toHexDigits(timed.stamp())
                : "";
        byResource.add(encoded.resource() + order, encoded.pack());
        collected++;
    }

    private void send(BatchUploader uploader, String location, ErasedUnlike unlike) {
        uploader.flush();
        try {
            unlike.resolve(service).ifPresent(op -> uploader.add(EncodedOp.of(location, op, false)));
        } catch (Problem ambiguous) {
            refused(location, ambiguous.detail());
        }
    }

    @Override
    public void refused(String location, String cause) {
        report.reject(location, cause);
    }

    @Override
    public void answered(int ops) {
        answered += ops;
        report.sent(answered, collected);
    }

    @Override
    public void close() {
        try (moderation) {
            byResource.close();
        }
    }
}
