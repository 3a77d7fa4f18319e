<?php

// The posts, with their authors, tags, photos and comments.

const POST_COUNT = 250;
const UPLOAD_MONTH = '2024/01';
const CATEGORIES = ['Hiking', 'Camping', 'Cycling', 'Kayaking', 'Climbing', 'Gear Reviews'];
const TAGS = [
    'beginner', 'budget', 'winter', 'summer', 'family', 'safety', 'maps', 'food', 'ultralight',
    'alps', 'scotland', 'wales', 'norway', 'weekend', 'repair', 'dogs', 'photography', 'training',
    'rain', 'solo',
];
const ADJECTIVES = ['Best', 'Easy', 'Hidden', 'Classic', 'Wild', 'Quiet', 'Scenic', 'Tough'];
const NOUNS = ['routes', 'trips', 'tips', 'mistakes', 'checklist', 'weekends'];
const PLACES = ['the Alps', 'Wales', 'Norway', 'Skye', 'Tatra', 'Jura', 'Snowdonia', 'Lapland'];

function add_authors(): array
{
    return array_map(fn ($login) => wp_insert_user([
        'user_login' => $login,
        'user_pass' => 'test-only',
        'display_name' => ucfirst($login),
        'role' => 'author',
    ]), ['anna', 'ben', 'chloe', 'dev']);
}

function unused_title(string $category, array $used): string
{
    $topic = strtolower($category);
    do {
        $title = pick(ADJECTIVES) . " $topic " . pick(NOUNS) . ' in ' . pick(PLACES);
    } while (in_array($title, $used));
    return $title;
}

/** Four paragraphs, of which the first two mostly link to one of the `$related` posts. */
function post_body(array $related): string
{
    $body = '';
    for ($i = 0; $i < 4; $i++) {
        $text = paragraph();
        if ($related && $i < 2 && mt_rand(0, 9) < 7) {
            $other = pick($related);
            $text .= ' See ' . link_to($other, get_the_title($other)) . '.';
        }
        $body .= "<p>$text</p>";
    }
    return $body;
}

/** Shows a new photo in the post, without alt text, as a link to its attachment page. */
function add_photo(int $post, int $number): void
{
    $file = wp_upload_dir(UPLOAD_MONTH)['path'] . "/photo-$number.jpg";
    $image = imagecreatetruecolor(200, 120);
    imagefill($image, 0, 0, $number * 999);
    imagejpeg($image, $file);
    $photo = wp_insert_attachment([
        'post_mime_type' => 'image/jpeg',
        'post_title' => "photo-$number",
        'post_status' => 'inherit',
    ], $file, $post);
    wp_update_attachment_metadata($photo, wp_generate_attachment_metadata($photo, $file));
    $tag = '<img src="' . wp_get_attachment_url($photo) . '">';
    append_to($post, '<figure>' . link_to($photo, $tag) . '</figure>');
}

/** A thread of three comments, and one that stands alone. */
function add_comments(int $post): void
{
    $previous = 0;
    foreach ([false, true, true, false] as $is_reply) {
        $previous = wp_insert_comment([
            'comment_post_ID' => $post,
            'comment_author' => pick(['Sam', 'Kim', 'Lee']),
            'comment_content' => substr(paragraph(), 0, 120),
            'comment_parent' => $is_reply ? $previous : 0,
            'comment_approved' => 1,
        ]);
    }
}

/** Adds a post for every fourth day, to each category in turn. Returns their ids. */
function add_posts(array $authors, array $categories): array
{
    $titles = [];
    $posts_by_category = array_fill(0, count($categories), []);
    for ($i = 0; $i < POST_COUNT; $i++) {
        $category = $i % count($categories);
        $title = unused_title(CATEGORIES[$category], $titles);
        $post = wp_insert_post([
            'post_status' => 'publish',
            'post_title' => $title,
            'post_content' => post_body($posts_by_category[$category]),
            'post_author' => pick($authors),
            'post_category' => [$categories[$category]],
            'tags_input' => [pick(TAGS), pick(TAGS), pick(TAGS)],
            'post_date' => date('Y-m-d 10:00:00', strtotime('2023-01-03') + $i * 4 * DAY_IN_SECONDS),
            'meta_input' => $i % 5 ? ['description' => "Our guide: $title"] : [],
        ]);
        $titles[$post] = $title;
        $posts_by_category[$category][] = $post;
        if ($i % 30 < 5) {
            add_photo($post, $i);
        }
        if ($i % 3 == 0) {
            add_comments($post);
        }
    }
    return array_keys($titles);
}
