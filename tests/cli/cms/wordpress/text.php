<?php

// Random text, which the seed makes the same every time, and ways to put it in a post.

const WORDS = 'trail ridge valley summit river forest lake weather morning evening route map '
    . 'compass water boots pack rain wind snow sun rock path camp fire stove tent rope paddle '
    . 'wheel gear light heavy steep gentle long short cold warm dry wet early late north south '
    . 'east west carry choose check plan walk climb rest cook sleep repair clean pack follow '
    . 'cross reach avoid enjoy the a with and of for on in before after';

function pick(array $choices): mixed
{
    return $choices[mt_rand(0, count($choices) - 1)];
}

function sentence(): string
{
    $words = explode(' ', WORDS);
    return ucfirst(implode(' ', array_map(fn () => pick($words), range(1, 14)))) . '. ';
}

function paragraph(): string
{
    return sentence() . sentence() . sentence() . sentence();
}

function link_to(int $post, string $anchor): string
{
    return '<a href="' . get_permalink($post) . "\">$anchor</a>";
}

function append_to(int $post, string $html): void
{
    wp_update_post(['ID' => $post, 'post_content' => get_post($post)->post_content . $html]);
}
