<?php

// The pages, the menu and the widgets.

const PARENT_BY_PAGE = [
    'Home' => null,
    'Blog' => null,
    'About' => null,
    'Services' => null,
    'Contact' => null,
    'Old Campaign' => null,
    'Team' => 'About',
    'History' => 'About',
    'Guided Tours' => 'Services',
    'Rentals' => 'Services',
    'Courses' => 'Services',
    'Bike Rental' => 'Rentals',
    'Kayak Rental' => 'Rentals',
];

const MENU = [
    'Home', 'Blog', 'Services', 'Guided Tours', 'Rentals', 'Courses',
    'About', 'Team', 'History', 'Contact',
];

const EMPTY_PDF = <<<'END'
    %PDF-1.1
    1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj 2 0 obj<</Type/Pages/Kids[]/Count 0>>endobj
    trailer<</Root 1 0 R>>
    %%EOF

    END;

/** Returns the id of each page by its title. */
function add_pages(): array
{
    $pages = [];
    foreach (PARENT_BY_PAGE as $title => $parent) {
        $pages[$title] = wp_insert_post([
            'post_type' => 'page',
            'post_status' => 'publish',
            'post_title' => $title,
            'post_parent' => $parent ? $pages[$parent] : 0,
            'post_content' => '<p>' . paragraph() . '</p><p>' . paragraph() . '</p>',
            'comment_status' => 'closed',
            'meta_input' => ['description' => "About $title"],
        ]);
    }
    update_option('show_on_front', 'page');
    update_option('page_on_front', $pages['Home']);
    update_option('page_for_posts', $pages['Blog']);
    return $pages;
}

/** Links a document and two pages that the menu lacks, one of them without its final slash. */
function link_rentals(int $rentals): void
{
    $uploads = wp_upload_dir(UPLOAD_MONTH);
    file_put_contents("$uploads[path]/price-list.pdf", EMPTY_PDF);
    append_to($rentals, "<p><a href=\"$uploads[url]/price-list.pdf\">Price list</a> "
        . '<a href="/services/rentals/bike-rental/">Bikes</a> '
        . '<a href="/services/rentals/kayak-rental">Kayaks</a></p>');
}

function add_menu(array $pages): void
{
    $menu = wp_create_nav_menu('Main');
    $items = [];
    foreach (MENU as $title) {
        $parent = PARENT_BY_PAGE[$title];
        $items[$title] = wp_update_nav_menu_item($menu, 0, [
            'menu-item-object' => 'page',
            'menu-item-object-id' => $pages[$title],
            'menu-item-type' => 'post_type',
            'menu-item-status' => 'publish',
            'menu-item-parent-id' => $parent ? $items[$parent] : 0,
        ]);
    }
    set_theme_mod('nav_menu_locations', ['primary' => $menu]);
}

/** Without a menu of its own, a block theme lists every page in WordPress 6.1, but not in 6.8. */
function add_block_menu(): void
{
    wp_insert_post([
        'post_type' => 'wp_navigation',
        'post_status' => 'publish',
        'post_title' => 'All pages',
        'post_content' => '<!-- wp:page-list /-->',
    ]);
}

function add_widgets(): void
{
    update_option('widget_block', [
        2 => ['content' => '<!-- wp:search /-->'],
        3 => ['content' => '<!-- wp:latest-posts /-->'],
        4 => ['content' => '<!-- wp:archives /-->'],
        5 => ['content' => '<!-- wp:categories /-->'],
        '_multiwidget' => 1,
    ]);
    update_option('widget_meta', [2 => ['title' => 'Meta'], '_multiwidget' => 1]);
    update_option('sidebars_widgets', [
        'sidebar-1' => ['block-2', 'block-3', 'block-4', 'block-5', 'meta-2'],
        'array_version' => 3,
    ]);
}
