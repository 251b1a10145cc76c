package org.sal.mapreduce;

import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;
import org.sal.api.Context;
import org.sal.engine.Progress;
import org.sal.engine.Workers;
import org.sal.engine.ingest.Ingest;
import org.sal.engine.ingest.Input;
import org.sal.engine.ingest.InputQueue;
import org.sal.engine.ingest.WholeReading;
import org.sal.engine.store.Appender;
import org.sal.formats.ReadOptions;
import org.sal.formats.bytes.ChunkCutter;
import org.sal.storage.memory.MemoryStore;
import org.sal.storage.memory.SegmentBuilder;

/** Parses pieces of input into columns, which it leaves in a file on its own machine. */
public final class ParseMapper extends Mapper<NullWritable, Serializable, BytesWritable, BytesWritable> {
    static final String COLUMNS = "columns";
    static final String WARNINGS = "warnings";
    static final String SUMMARY = "summary";

    /** One mapper's pieces: whole inputs, or else one part of one. */
    record Pieces(int number, List<Piece> all) implements Serializable {}

    private long counted;

    @Override
    protected void map(NullWritable none, Serializable share, Context task) throws IOException, InterruptedException {
        Tasks.guard(task, () -> parse((Pieces) share, task));
    }

    private void parse(Pieces pieces, Context task) throws IOException, InterruptedException {
        Configuration settings = task.getConfiguration();
        JobFiles job = JobFiles.of(settings);
        SentOptions sent = (SentOptions) Tasks.workOf(task);
        Piece first = pieces.all.get(0);
        ReadOptions options = sent.forPiece(first);
        PartReading part = first.isWhole() ? null : new PartReading(first, options, settings);
        Progress progress = (reading, done, total) -> {
            Tasks.mapped(done - counted, task);
            counted = done;
        };

        List<Placed> batches = new ArrayList<>();
        Ingest ingest;
        try (FSDataOutputStream columns = job.files().create(Tasks.sideFile(COLUMNS, pieces.number, task));
                Warnings warnings = new Warnings(job.files().create(Tasks.sideFile(WARNINGS, pieces.number, task)))) {
            List<Input> inputs =
                    pieces.all.stream().map(piece -> piece.asInput(settings)).toList();
            ingest = part != null
                    ? new Ingest(inputs, input -> part, warnings, progress)
                    : new Ingest(
                            sent.oneInput()
                                    ? InputQueue.unpacking(inputs)
                                    : InputQueue.unpacking(inputs).amongOthers(),
                            input -> new WholeReading(
                                    input.name(), input.open(), input.written(), options, ChunkCutter.Tap.NONE),
                            warnings,
                            progress);
            try {
                ingest.readRound(
                        () -> head(columns, job.sideFile(COLUMNS, pieces.number), batches),
                        new Workers(1),
                        () -> false);
            } finally {
                ingest.closeInput();
            }
        }
        List<Parsed.Read> files =
                ingest.report().files().stream().map(Parsed.Read::of).toList();
        job.write(
                Tasks.sideFile(SUMMARY, pieces.number, task),
                new Parsed(files, batches, part == null ? Parsed.Part.NONE : part.outcome()));
    }

    private static Appender head(FSDataOutputStream columns, Path finalName, List<Placed> batches) {
        return new SegmentBuilder(MemoryStore.SEGMENT_ROWS, rows -> {
            try {
                batches.add(Placed.write(rows, columns, finalName));
            } catch (IOException failed) {
                throw new UncheckedIOException(failed);
            }
        });
    }
}
