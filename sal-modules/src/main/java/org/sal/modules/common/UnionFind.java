package org.sal.modules.common;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Disjoint sets of the numbers from 0, on a plain array: JGraphT's boxes every element. */
public final class UnionFind {
    private final int[] parent;

    public UnionFind(int size) {
        parent = IntStream.range(0, size).toArray();
    }

    /** The least member of the element's set. */
    public int find(int element) {
        int at = element;
        while (parent[at] != at) {
            parent[at] = parent[parent[at]];
            at = parent[at];
        }
        return at;
    }

    /** Returns whether the two were in different sets. */
    public boolean union(int one, int other) {
        int a = find(one);
        int b = find(other);
        parent[Math.max(a, b)] = Math.min(a, b);
        return a != b;
    }

    /** The elements of each set in order, and the sets in the order of their least elements. */
    public int[][] sets() {
        int[] left = new int[parent.length];
        int count = 0;
        for (int element = 0; element < parent.length; element++) {
            count += left[find(element)]++ == 0 ? 1 : 0;
        }
        int[][] sets = new int[count][];
        int[] setOfRoot = new int[parent.length];
        int made = 0;
        for (int element = 0; element < parent.length; element++) {
            int root = find(element);
            if (root == element) {
                setOfRoot[root] = made;
                sets[made++] = new int[left[root]];
            }
            int[] set = sets[setOfRoot[root]];
            set[set.length - left[root]--] = element;
        }
        return sets;
    }

    /** The items of each set, where item i is element i. Sets and their items keep the items' order. */
    public <T> List<List<T>> sets(List<T> items) {
        List<List<T>> sets = new ArrayList<>();
        int[] setOfRoot = new int[items.size()];
        for (int i = 0; i < items.size(); i++) {
            if (find(i) == i) {
                setOfRoot[i] = sets.size();
                sets.add(new ArrayList<>(1));
            }
            sets.get(setOfRoot[find(i)]).add(items.get(i));
        }
        return sets;
    }
}
