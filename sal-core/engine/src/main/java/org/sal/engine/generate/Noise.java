package org.sal.engine.generate;

import java.util.PriorityQueue;
import org.sal.api.Times;

/** An endless stream of overlapping bursts, in time order. It holds only the bursts that are under way. */
final class Noise {
    private static final long LONGEST_PAUSE = 3 * Times.SECOND;

    private static final class Burst {
        final Flow flow;
        final long number;
        long time;
        long left;

        Burst(Flow flow, long number, long time, long left) {
            this.flow = flow;
            this.number = number;
            this.time = time;
            this.left = left;
        }
    }

    private final PriorityQueue<Burst> underWay = new PriorityQueue<>((one, other) ->
            one.time == other.time ? Long.compare(one.number, other.number) : Long.compare(one.time, other.time));
    private final Habits habits;
    private final Dice dice;
    private final int meanSize;
    private final double meanInterval;
    private long started;
    private double nextStart;

    Noise(Habits habits, Recipe recipe, Dice dice) {
        this.habits = habits;
        this.dice = dice;
        meanSize = recipe.burst();
        meanInterval = (double) recipe.duration() * meanSize / recipe.events();
    }

    /** The time of the alert that {@link #take} gives next. */
    long nextTime() {
        while (underWay.isEmpty() || Recipe.START + (long) nextStart <= underWay.element().time) {
            underWay.add(new Burst(
                    habits.next(),
                    started++,
                    Recipe.START + (long) nextStart,
                    1 + Math.round(dice.exponential(meanSize - 1))));
            nextStart += dice.exponential(meanInterval);
        }
        return underWay.element().time;
    }

    Flow take() {
        Burst burst = underWay.remove();
        if (--burst.left > 0) {
            burst.time += dice.between(1, LONGEST_PAUSE);
            underWay.add(burst);
        }
        return burst.flow;
    }
}
