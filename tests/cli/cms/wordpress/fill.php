<?php

// Fills an empty site, and prints the known answers as JSON.

require __DIR__ . '/load.php';
require __DIR__ . '/text.php';
require __DIR__ . '/pages.php';
require __DIR__ . '/posts.php';
require __DIR__ . '/faults.php';

kses_remove_filters();
wp_set_current_user(1);
mt_srand(7);
wp_delete_post(1, true); // "Hello world!"
wp_delete_post(2, true); // "Sample Page"

$authors = add_authors();
$categories = array_map('wp_create_category', CATEGORIES);
$pages = add_pages();
$posts = add_posts($authors, $categories);
update_option('post_ids_in_order', $posts);
$faults = plant_faults($pages, $posts);
link_rentals($pages['Rentals']);
add_menu($pages);
add_widgets();
if (wp_is_block_theme()) {
    add_block_menu();
}

$category_by_path = [];
foreach (get_posts(['numberposts' => -1]) as $post) {
    $category_by_path[path_of($post)] = get_the_category($post->ID)[0]->name;
}
echo json_encode([
    'posts' => $category_by_path,
    'pages' => array_map('path_of', array_values($pages)),
    'faults' => $faults,
]);
