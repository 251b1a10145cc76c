package org.sal.sample;

import org.sal.api.Buffers;
import org.sal.api.Kernel;

/** A kernel: slides an hour round one host's day, and gives the first minute and the count of the earliest fullest one. */
final class BusiestHour implements Kernel {
    private static final int DAY = DailyRhythm.MINUTES;
    private static final int HOUR = 60;

    @Override
    public String source() {
        return """
                #define DAY 1440
                #define HOUR 60
                kernel void busiest(global const long *minutes, global int *starts, global long *counts) {
                  const int host = get_global_id(0);
                  global const long *day = minutes + host * DAY;
                  long count = 0;
                  for (int end = 0; end < DAY + HOUR - 1; end++) {
                    count += day[end % DAY] - (end < HOUR ? 0 : day[end - HOUR]);
                    if (end >= HOUR - 1 && count > counts[host]) {
                      counts[host] = count;
                      starts[host] = end - (HOUR - 1);
                    }
                  }
                }
                """;
    }

    @Override
    public void run(int host, Buffers buffers) {
        long[] minutes = buffers.longs(0);
        int[] starts = buffers.ints(1);
        long[] counts = buffers.longs(2);
        long count = 0;
        for (int end = 0; end < DAY + HOUR - 1; end++) {
            count += minutes[host * DAY + end % DAY] - (end < HOUR ? 0 : minutes[host * DAY + end - HOUR]);
            if (end >= HOUR - 1 && count > counts[host]) {
                counts[host] = count;
                starts[host] = end - (HOUR - 1);
            }
        }
    }
}
