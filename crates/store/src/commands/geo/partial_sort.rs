//! Bentley and McIlroy's quicksort. Redis uses it under COUNT, so it decides among members equally far away.

/// A key to sort by, and what it belongs to.
type Item = (u64, usize);

/// Puts the `count` lowest keys first, in order.
pub(super) fn sort_first(items: &mut [Item], count: usize) {
    let mut pending = vec![(0, items.len())];
    while let Some((start, end)) = pending.pop() {
        let part = &mut items[start..end];
        if part.len() < 7 {
            insertion_sort(part);
        } else if start < count {
            let (lower, higher) = partition(part);
            pending.extend([(start, start + lower), (end - higher, end)]);
        }
    }
}

fn insertion_sort(items: &mut [Item]) {
    for mut at in 1..items.len() {
        while at > 0 && items[at - 1].0 > items[at].0 {
            items.swap(at - 1, at);
            at -= 1;
        }
    }
}

/// Says how many keys are now before the pivot's equals, and how many after.
fn partition(items: &mut [Item]) -> (usize, usize) {
    items.swap(0, choose_pivot(items));
    let (pivot, last) = (items[0].0, items.len() - 1);
    // Equal keys gather at both ends, outside `first_lower..=last_higher`.
    let (mut first_lower, mut left, mut right, mut last_higher) = (1, 1, last, last);
    while left <= right {
        if items[left].0 <= pivot {
            if items[left].0 == pivot {
                items.swap(first_lower, left);
                first_lower += 1;
            }
            left += 1;
        } else if items[right].0 >= pivot {
            if items[right].0 == pivot {
                items.swap(right, last_higher);
                last_higher -= 1;
            }
            right -= 1;
        } else {
            items.swap(left, right);
            (left, right) = (left + 1, right - 1);
        }
    }
    let (lower, higher) = (left - first_lower, last_higher - right);
    let (before, after) = items.split_at_mut(left);
    for (side, moved) in [(before, lower.min(first_lower)), (after, higher.min(last - last_higher))] {
        for at in 0..moved {
            side.swap(at, side.len() - moved + at);
        }
    }
    (lower, higher)
}

fn choose_pivot(items: &[Item]) -> usize {
    let median = |a: usize, b: usize, c: usize| {
        let (x, y, z) = (items[a].0, items[b].0, items[c].0);
        match x < y {
            true if y < z => b,
            false if y > z => b,
            is_rising if is_rising == (x < z) => c,
            _ => a,
        }
    };
    let (middle, last, step) = (items.len() / 2, items.len() - 1, items.len() / 8);
    let around = |at| median(at - step, at, at + step);
    match items.len() {
        ..=7 => middle,
        8..=40 => median(0, middle, last),
        _ => median(around(step), around(middle), around(last - step)),
    }
}
