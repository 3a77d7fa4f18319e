# A comment
Creator "someone"
graph [
  node [ id 1 label "Home &amp; &#322;" url "https://example.org/" depth 0 graphics [ x 1.5 ] ]
  edge [ source 1 target 2 value 2.5 ]
  node [ id 2 name "two
lines" title "Two" ]
  node [ label "no id" ]
  edge [ source 2 target 1 weight 3 ]
  directed 1
]
