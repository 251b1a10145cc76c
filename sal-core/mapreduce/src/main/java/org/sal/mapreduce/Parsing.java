package org.sal.mapreduce;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.sal.api.Batch;
import org.sal.api.SalException;
import org.sal.engine.FileErrors;
import org.sal.engine.backends.Cluster;
import org.sal.engine.ingest.Input;
import org.sal.engine.ingest.ReadListener;
import org.sal.engine.ingest.ReadReport;
import org.sal.formats.ReadOptions;
import org.sal.formats.Source;
import org.sal.formats.time.YearTracker;
import org.sal.storage.memory.SharedValues;

/**
 * Has mappers parse the inputs, and joins what they report.
 *
 * <p>Line numbers and years run through a whole file. So a part counts its own lines, to which those above it are added
 * here, and guesses its first year as a file would. The few parts that guess wrong, past a New Year, are parsed again.
 */
final class Parsing {
    private record Done(ParseMapper.Pieces pieces, Parsed parsed, JobFiles job) {}

    private final Session session;
    private final List<Input> inputs;
    private final ReadOptions options;
    private final Cluster.Watch watch;

    Parsing(Session session, List<Input> inputs, ReadOptions options, Cluster.Watch watch) {
        this.session = session;
        this.inputs = inputs;
        this.options = options;
        this.watch = watch;
    }

    Cluster.Loaded run(ReadListener listener) throws IOException, InterruptedException, ClassNotFoundException {
        List<Done> done = parse(tasks());
        List<ParseMapper.Pieces> again = withWrongYears(done);
        if (!again.isEmpty()) {
            parse(again).forEach(task -> done.set(task.pieces.number(), task));
        }
        try {
            return join(done, listener);
        } catch (IOException failed) {
            // Too late to go on without the cluster, as the listener has heard a part.
            throw new SalException(
                    "cannot read what the mappers report: " + HadoopCalls.firstLine(failed) + ".", failed);
        }
    }

    /** In the order of the inputs. */
    private List<ParseMapper.Pieces> tasks() throws IOException {
        List<Piece> whole = new ArrayList<>();
        for (Input input : inputs) {
            whole.add(reachable(input));
        }
        long share = session.shareOf(whole.stream().mapToLong(Piece::bytes).sum());
        List<ParseMapper.Pieces> tasks = new ArrayList<>();
        long room = 0;
        for (Piece piece : whole) {
            if (piece.bytes() > share && splits(piece)) {
                for (long from = 0; from < piece.bytes(); from += share) {
                    tasks.add(new ParseMapper.Pieces(
                            tasks.size(), List.of(piece.between(from, Math.min(piece.bytes(), from + share)))));
                }
                room = 0;
                continue;
            }
            if (piece.bytes() >= room) {
                tasks.add(new ParseMapper.Pieces(tasks.size(), new ArrayList<>()));
                room = share;
            }
            tasks.get(tasks.size() - 1).all().add(piece);
            room -= piece.bytes();
        }
        return tasks;
    }

    /** Copies what no mapper could open: a stream, or for YARN a file of this machine. */
    private Piece reachable(Input input) throws IOException {
        java.nio.file.Path path = input.path();
        if (input.isInHdfs() || (session.isLocal && input.isFile())) {
            String location =
                    path == null ? input.name() : path.toAbsolutePath().toString();
            return new Piece(input.name(), location, input.written(), Piece.WHOLE, input.bytes(), 0, null);
        }
        InputStream in;
        try {
            in = input.open();
        } catch (IOException unreadable) {
            return new Piece(input.name(), "", input.written(), Piece.WHOLE, 0, 0, FileErrors.cause(unreadable));
        }
        Path copy = session.newPath("input");
        try (in;
                OutputStream out = session.files.create(copy)) {
            return new Piece(input.name(), copy.toString(), input.written(), Piece.WHOLE, in.transferTo(out), 0, null);
        }
    }

    private boolean splits(Piece piece) {
        try (Source source = piece.detect(options, session.settings)) {
            return source.splitsAtAnyLine();
        } catch (IOException | SalException leftToItsMapper) {
            return false;
        }
    }

    private List<Done> parse(List<ParseMapper.Pieces> tasks)
            throws IOException, InterruptedException, ClassNotFoundException {
        List<Share> shares = new ArrayList<>();
        for (ParseMapper.Pieces task : tasks) {
            Piece first = task.all().get(0);
            shares.add(new Share(
                    task,
                    task.all().stream().mapToLong(Piece::bytes).sum(),
                    first.bytes() == 0 || first.isOnTheClient()
                            ? List.of()
                            : session.hostsOf(new Path(first.location()), Math.max(0, first.from()))));
        }
        Job job = session.newJob("parsing", SentOptions.of(options, inputs.size() == 1), shares);
        job.setMapperClass(ParseMapper.class);
        job.setNumReduceTasks(0);
        JobFiles files = JobFiles.of(job.getConfiguration());
        session.run(job, Parsing.class.getClassLoader(), watch);
        List<Done> done = new ArrayList<>();
        for (ParseMapper.Pieces task : tasks) {
            done.add(new Done(
                    task, files.read(files.sideFile(ParseMapper.SUMMARY, task.number()), Parsed.class), files));
        }
        return done;
    }

    private static List<ParseMapper.Pieces> withWrongYears(List<Done> done) {
        List<ParseMapper.Pieces> again = new ArrayList<>();
        Parsed.Dated reached = null;
        for (Done task : done) {
            Piece piece = task.pieces.all().get(0);
            Parsed.Dated first = task.parsed.part().first();
            Parsed.Dated last = task.parsed.part().last();
            reached = piece.from() > 0 ? reached : null;
            if (first == null || last == null) {
                continue;
            }
            int year = first.year();
            if (reached != null) {
                YearTracker tracker = new YearTracker(reached.year(), piece.written());
                tracker.advance(reached.day());
                year = tracker.advance(first.day());
            }
            if (year != first.year()) {
                again.add(new ParseMapper.Pieces(task.pieces.number(), List.of(piece.startingIn(year))));
            }
            reached = new Parsed.Dated(last.day(), last.year() + year - first.year());
        }
        return again;
    }

    private Cluster.Loaded join(List<Done> done, ReadListener listener) throws IOException {
        List<ReadReport.FileReport> files = new ArrayList<>();
        List<Batch> batches = new ArrayList<>();
        Map<List<String>, List<String>> fieldLists = new HashMap<>();
        SharedValues values = new SharedValues();
        Set<String> guessed = new HashSet<>();
        long lines = 0;
        for (Done task : done) {
            Piece piece = task.pieces.all().get(0);
            if (piece.from() <= 0) {
                guessed.clear();
                lines = 0;
            }
            task.parsed.part().guessesBelow(lines).forEach((subject, sentence) -> {
                if (guessed.add(subject)) {
                    listener.warn(piece.name() + ": " + sentence);
                }
            });
            try (DataInputStream heard =
                    session.files.open(task.job.sideFile(ParseMapper.WARNINGS, task.pieces.number()))) {
                Warnings.replay(heard, lines, listener);
            }
            for (Parsed.Read file : task.parsed.files()) {
                files.add(piece.from() > 0 ? file.after(files.remove(files.size() - 1)) : file.report());
            }
            for (Placed batch : task.parsed.batches()) {
                batches.add(PlacedBatch.of(
                        batch.below(lines, fieldLists.computeIfAbsent(batch.fields(), same -> same)),
                        session.files,
                        values));
            }
            lines += task.parsed.part().lines();
        }
        return new Cluster.Loaded(() -> batches, new ReadReport(files).requireEvents());
    }
}
