package org.sal.modules.rock;

/** Two clusters become one, which goes by the lower number. Better merges sort first. */
record Merge(double goodness, int lower, int higher) implements Comparable<Merge> {
    @Override
    public int compareTo(Merge other) {
        int order = Double.compare(other.goodness, goodness);
        order = order != 0 ? order : Integer.compare(lower, other.lower);
        return order != 0 ? order : Integer.compare(higher, other.higher);
    }
}
