package org.sal.mapreduce;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.function.DoubleSupplier;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Gives each mapper one record: the content of a {@link Share} that the client has cut. */
public final class Shares extends InputFormat<NullWritable, Serializable> {
    /** A share as Hadoop sends it. */
    public static final class Split extends InputSplit implements Writable {
        private Share share;

        /** For Hadoop, which then fills it. */
        public Split() {
            this(new Share("", 0, List.of()));
        }

        private Split(Share share) {
            this.share = share;
        }

        @Override
        public long getLength() {
            return share.bytes();
        }

        @Override
        public String[] getLocations() {
            return share.hosts().toArray(String[]::new);
        }

        @Override
        public void write(DataOutput out) throws IOException {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            JobFiles.serialize(share, bytes);
            out.writeInt(bytes.size());
            out.write(bytes.toByteArray());
        }

        @Override
        public void readFields(DataInput in) throws IOException {
            byte[] bytes = new byte[in.readInt()];
            in.readFully(bytes);
            share = (Share) JobFiles.deserialize(new ByteArrayInputStream(bytes), Shares.class.getClassLoader());
        }
    }

    @Override
    public List<InputSplit> getSplits(JobContext job) throws IOException {
        return JobFiles.of(job.getConfiguration()).readShares().stream()
                .<InputSplit>map(Split::new)
                .toList();
    }

    @Override
    public RecordReader<NullWritable, Serializable> createRecordReader(InputSplit split, TaskAttemptContext task) {
        Tasks.endIfStopped(task);
        return new Reader(((Split) split).share.content());
    }

    /** Hadoop asks a reader how far its task has come, and it knows from the mapper's counter. */
    private static final class Reader extends RecordReader<NullWritable, Serializable> {
        private final Serializable content;
        private boolean given;
        private DoubleSupplier progress = () -> 0;

        Reader(Serializable content) {
            this.content = content;
        }

        @Override
        public void initialize(InputSplit split, TaskAttemptContext task) {
            progress =
                    () -> (double) task.getCounter(Tasks.Counted.BYTES_MAPPED).getValue()
                            / Math.max(1, ((Split) split).getLength());
        }

        @Override
        public boolean nextKeyValue() {
            boolean first = !given;
            given = true;
            return first;
        }

        @Override
        public NullWritable getCurrentKey() {
            return NullWritable.get();
        }

        @Override
        public Serializable getCurrentValue() {
            return content;
        }

        @Override
        public float getProgress() {
            return (float) Math.min(1, progress.getAsDouble());
        }

        @Override
        public void close() {}
    }
}
